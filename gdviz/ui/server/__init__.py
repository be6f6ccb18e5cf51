"""What the server does besides drawing pages. It loads before the first visit, so it imports no pandas."""
