"""Server-sent streams, on plain ASGI: an open one holds no thread or database connection."""
