package org.diffkt;

import java.util.List;

/** Stands in for DiffKt's class, with the fields and the constructor that native code uses. */
public record SparseFloatTensor(Shape shape, float[] values, List<?> dims) {}
