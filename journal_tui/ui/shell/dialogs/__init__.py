"""Dialogs: small models that draw rows and take keys, all shown by one widget."""
