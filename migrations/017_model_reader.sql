-- A model reads each message in its conversation, so neither its answers nor the critic's verdicts recur.

DROP TABLE IF EXISTS model_answers;
DROP TABLE IF EXISTS model_verdicts;
