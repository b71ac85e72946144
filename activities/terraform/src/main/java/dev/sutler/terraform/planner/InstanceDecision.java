package dev.sutler.terraform.planner;

import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.state.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is planned for one instance.
 *
 * @param record the instance as it should be stored when the apply starts, if it exists
 */
record InstanceDecision(Change change, List<Operation> operations, @Nullable Instance record) {}
