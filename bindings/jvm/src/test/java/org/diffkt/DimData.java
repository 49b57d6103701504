package org.diffkt;

/** Stands in for DiffKt's class, with the fields and the constructor that native code uses. */
public record DimData(int[] inner, int[] outer) {}
