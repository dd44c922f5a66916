"""The file-manager plugins from the outside: installing them, and the folders of links that they open."""
