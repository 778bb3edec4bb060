"""Packs that come from other people or go to them: zips, git repositories, and removing one."""
