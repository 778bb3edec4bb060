"""The chapter tree and the editable past."""
