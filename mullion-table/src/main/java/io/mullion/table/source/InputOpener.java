package io.mullion.table.source;

import java.io.IOException;
import java.io.InputStream;

/** Gives the bytes of an input. */
interface InputOpener {
    /** The caller closes the stream. A read may block if none of its bytes is available. */
    InputStream open(String file) throws IOException;
}
