"""The reference pane's subjects, arranging the panes, and going back and forward."""
