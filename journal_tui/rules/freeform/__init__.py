"""A campaign with no rules: free fields and dice."""
