"""Agents as kinds of design: clarify, propose, build, hand off."""
