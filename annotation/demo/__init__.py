"""The command that writes generated surveys to try Fissura on."""
