"""Whether rules that have been read make sense together. Content's checks are in `content`."""
