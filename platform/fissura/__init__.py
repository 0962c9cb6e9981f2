"""The platform under Fissura: settings, accounts, jobs and the command."""
