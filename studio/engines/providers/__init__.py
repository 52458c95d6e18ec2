"""One adapter for each wire format. SDKs are slow to import, so each is loaded on first use."""
