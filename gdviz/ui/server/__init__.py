"""What the server does besides drawing pages. It loads before the first visit, and pandas only later."""
