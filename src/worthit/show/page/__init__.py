"""One page in two forms, a report to share and a live app; and a compact form of it for notebooks."""
