"""The Discord front end. The only package that imports discord."""
