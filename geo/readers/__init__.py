"""Files as people bring them. Uploads, pasted text and the command line all come through here."""

from geo.readers.homes import FileHome, FileHomes, read_homes
from geo.readers.plans import read_camp
from geo.readers.source import Source

__all__ = ["FileHome", "FileHomes", "Source", "read_camp", "read_homes"]
