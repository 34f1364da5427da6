"""Pages by audience. Every `Pages` in a module under this package is served."""
