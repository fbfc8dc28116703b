package io.mullion.internal.checkpoint;

/**
 * A file that checkpoints share.
 *
 * @param name what it is called among them
 * @param size its length in bytes
 * @param checksum the CRC-32C of its bytes
 */
public record Attachment(String name, long size, int checksum) {}
