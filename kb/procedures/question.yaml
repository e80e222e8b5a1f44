description: A question that the articles or the catalogue may answer.
intent: question
category: product
does: answer
