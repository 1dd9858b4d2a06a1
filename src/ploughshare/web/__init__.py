"""The pages. They read the public state and give commands; the rules are all below."""
