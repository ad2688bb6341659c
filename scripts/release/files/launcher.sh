#!/bin/sh
# Remove the last two flags for a judger that knows neither watch nor request_end_state.
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
exec "$here/logic" --game {{game}} --watch --request-end-state "$@"
