"""From a brief to a workspace: interview, outline, detail, build."""
