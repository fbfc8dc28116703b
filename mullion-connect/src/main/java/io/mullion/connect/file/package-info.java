/**
 * Files and pipes as sources, and files as sinks. Start at {@link io.mullion.connect.file.FileSource} and {@link
 * io.mullion.connect.file.FileSink}.
 */
// The classes behind the source share these terms:
// - A scan lists the folders, and finds out what has become of each known file. FileScanner runs it.
// - A series is all the files that have had one name in turn, such as app.log.2.gz, app.log.1 and app.log.
// - A file's seen bytes are those that the last scan found. Its given text is what the job has been handed.
// - A file's key is its device and inode.
@NullMarked
package io.mullion.connect.file;

import org.jspecify.annotations.NullMarked;
