"""The games put into words: plain text and small frozen records, never HTML."""
