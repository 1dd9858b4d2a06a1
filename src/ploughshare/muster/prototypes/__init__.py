"""The Muster with raids, gear, names, the chain and seasons added: its play and its solver."""
