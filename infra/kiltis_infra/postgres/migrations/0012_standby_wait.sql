-- Its value means nothing. Setting it writes to the log, which makes a commit wait for a synchronous standby.
CREATE SEQUENCE standby_wait;
