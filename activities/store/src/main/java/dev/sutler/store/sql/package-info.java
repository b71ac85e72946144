/**
 * Connections, transactions and statements on SQLite and PostgreSQL, and the cells that they seal.
 */
@NullMarked
package dev.sutler.store.sql;

import org.jspecify.annotations.NullMarked;
