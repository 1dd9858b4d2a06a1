"""What happened: cards, news, ledgers and the ending."""
