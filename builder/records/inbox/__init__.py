"""Messages from WhatsApp, Messenger, Instagram and elsewhere become contacts."""
