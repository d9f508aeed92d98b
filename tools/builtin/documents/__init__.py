"""Text out of PDFs, web pages and text files."""
