"""Makes the folder of static files. It runs on the desktop, and needs Node and npm."""
