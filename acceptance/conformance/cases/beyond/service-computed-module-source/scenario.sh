# A request's variables choose a module, and the stack keeps that choice for its destroy.
quiet dev up
mkdir -p "$SUTLER_HOME/catalog/$SUTLER_STACK" && cp -r main.tf blue green "$SUTLER_HOME/catalog/$SUTLER_STACK/"
request() { jq -nc --arg s "$SUTLER_STACK" "{stack: \$s} + $1"; }
workflow Apply first "$(request '{source: {catalog: $s}, variables: {colour: "green"}}')" | jq -c '[.status, .result.outputs]'
workflow Destroy other "$(request '{variables: {colour: "blue"}}')" | grep -o -m1 'The modules were chosen with another value'
workflow Destroy last "$(request '{}')" | jq -c '[.status, .result.destroyed]'
