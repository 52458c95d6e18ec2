"""The workspace kind of template: sharing a workspace, and installing one."""
