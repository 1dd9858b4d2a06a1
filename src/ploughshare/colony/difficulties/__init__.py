"""The mechanics that a difficulty can start: the army's campaign, a camp, pirates and a feud."""
