"""Starting the web server, and deciding who may talk to it."""
