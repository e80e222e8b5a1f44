web: throughline serve --role web
worker: throughline serve --role worker
mail: throughline serve --role mail
slack: throughline serve --role slack
