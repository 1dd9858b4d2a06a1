"""The designer's pages: house rules, balance and The Muster's verdict."""
