"""A campaign's records: who may do what with them, and how a command is loaded, decided and stored."""
