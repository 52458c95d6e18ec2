"""The local model: llama.cpp, in a child process that fetches, prepares and serves it."""
