"""From bytes to rows: compression, encodings, delimited text and workbooks."""
