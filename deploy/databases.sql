-- Run by psql at PostgreSQL's first start. Each user can enter only its own databases.
\getenv store STORE_PASSWORD
\getenv cmdb CMDB_PASSWORD
\getenv temporal TEMPORAL_PASSWORD

CREATE USER sutler PASSWORD :'store';
CREATE USER cmdb PASSWORD :'cmdb';
CREATE USER temporal PASSWORD :'temporal';

CREATE DATABASE sutler OWNER sutler;
CREATE DATABASE cmdb OWNER cmdb;
CREATE DATABASE temporal OWNER temporal;
CREATE DATABASE temporal_visibility OWNER temporal;

REVOKE ALL ON DATABASE sutler, cmdb, temporal, temporal_visibility FROM PUBLIC;
