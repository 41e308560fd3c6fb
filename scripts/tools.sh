#!/bin/sh
exec "$(dirname "$0")/launch.sh" outside_tools "$@"
