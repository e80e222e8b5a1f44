web: env HOST=${HOST:-${DYNO:+0.0.0.0}} throughline serve --role web
worker: throughline serve --role worker
mail: throughline serve --role mail
slack: throughline serve --role slack
