package org.ferrule;

import java.util.List;

/**
 * A function's results with their derivatives along a direction, from {@link Functions#jvp}.
 *
 * @param results what the function returns
 * @param tangents one for each result
 */
public record Jvp(List<Tensor> results, List<Tensor> tangents) {}
