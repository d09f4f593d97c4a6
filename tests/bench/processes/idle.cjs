// An idle Node. `node -e ''` would load more of Node than a script needs, and so flatter what is measured above it.
