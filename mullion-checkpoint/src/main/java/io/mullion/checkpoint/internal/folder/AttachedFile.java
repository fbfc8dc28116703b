package io.mullion.checkpoint.internal.folder;

import io.mullion.internal.checkpoint.Attachment;

/**
 * A file that a folder's checkpoints share.
 *
 * @param name what it is called among them
 * @param size its length in bytes
 * @param checksum the CRC-32C of its bytes
 */
record AttachedFile(String name, long size, int checksum) implements Attachment {}
