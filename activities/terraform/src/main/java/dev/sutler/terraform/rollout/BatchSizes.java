package dev.sutler.terraform.rollout;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** How many members each batch takes. The last size repeats. */
public record BatchSizes(List<Size> sizes) {
  static final BatchSizes ONE = new BatchSizes(List.of(new Count(1)));

  /** One entry of {@code batch}. */
  sealed interface Size {
    /** How many that is in a fleet with so many members, changed or not. */
    int in(int fleet);
  }

  record Count(int members) implements Size {
    @Override
    public int in(int fleet) {
      return members;
    }
  }

  /** Rounded down, so that no more are down than was asked, but to at least one. */
  record Percentage(BigDecimal percent) implements Size {
    Percentage {
      percent = percent.stripTrailingZeros();
    }

    @Override
    public int in(int fleet) {
      return Math.max(1, percent.multiply(BigDecimal.valueOf(fleet)).movePointLeft(2).intValue());
    }
  }

  public BatchSizes {
    sizes = List.copyOf(sizes);
  }

  /** Cuts the members that have work into batches, keeping their order. */
  public <T> List<List<T>> cut(List<T> members, int fleet) {
    List<List<T>> batches = new ArrayList<>();
    int from = 0;
    while (from < members.size()) {
      int size = sizes.get(Math.min(batches.size(), sizes.size() - 1)).in(fleet);
      int to = from + Math.min(size, members.size() - from);
      batches.add(List.copyOf(members.subList(from, to)));
      from = to;
    }
    return batches;
  }
}
