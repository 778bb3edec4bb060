"""The rules interface, and a sub-package for each rule system."""
