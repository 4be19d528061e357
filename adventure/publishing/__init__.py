"""A world as one web page. `console`, `taps` and `pictures` run in the browser; the rest make the page."""
