package dev.sutler.activities.plan;

import dev.sutler.activities.state.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is planned for one instance.
 *
 * @param record the instance as it should be stored when the apply starts, if it exists
 */
record Decision(Change change, List<Operation> operations, @Nullable Instance record) {}
