"""The pages that share a workspace, and install a template as one."""
