// The terms of the losses, dropout's mask, and the optimizers' steps.

FORMULA Real logistic_loss(Real x, Real t, Real weight, Real pos_weight) {
  return weight * (pos_weight * t * log_one_plus_exp(-x) + (1 - t) * log_one_plus_exp(x));
}

FORMULA Real squared_loss(Real x, Real t) { return (x - t) * (x - t); }

FORMULA Real huber_loss(Real x, Real t, UNUSED Real reduction, Real delta) {
  const Real gap = fabs(x - t);
  return gap <= delta ? gap * gap / 2 : delta * (gap - delta / 2);
}

// One key serves 2^32 consecutive positions. This is the output function of SplitMix64 (Steele, Lea
// and Flood, 2014), which keeps neighbouring seeds apart.
FORMULA Bits dropout_key(Bits seed, Long position) {
  Bits bits = seed + ((Bits)(position >> 32) + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// With the multipliers of MurmurHash3's 32-bit finaliser.
FORMULA Word dropout_mix(Word bits) {
  bits = (bits ^ bits >> 16) * 0x85ebca6b;
  return (bits ^ bits >> 13) * 0xc2b2ae35;
}

// A draw has 24 bits, which a float holds exactly.
FORMULA Plain dropout_factor(Long position, Bits seed, Long threshold, Plain scale) {
  const Bits key = dropout_key(seed, position);
  const Word first = dropout_mix((Word)position + (Word)key);
  return dropout_mix(first ^ (Word)(key >> 32)) >> 8 >= threshold ? scale : 0;
}

// ops/optimizers/steps.h explains the factors. A step updates its state and returns the parameter.
// A `rest` is 1 minus the factor before it, which a float32 could not find accurately.
FORMULA Real signed_gradient(Real param, Real grad, Real direction, Real decay) {
  return decay != 0 ? direction * grad + decay * param : direction * grad;
}

FORMULA Real sgd_update(Real param, Real g, Real* velocity, Real rate, Real momentum, Real undamped,
                        bool is_nesterov, bool is_first) {
  if (momentum != 0) {
    *velocity = is_first ? g : momentum * *velocity + undamped * g;
    g = is_nesterov ? g + momentum * *velocity : *velocity;
  }
  return param - rate * g;
}

FORMULA Real adam_update(Real param, Real g, Real* m, Real* v, Real* max_v, Real shrink, Real beta1,
                         Real rest1, Real beta2, Real rest2, Real step_size, Real v_correction,
                         Real eps, bool is_amsgrad) {
  *m = beta1 * *m + rest1 * g;
  *v = beta2 * *v + rest2 * g * g;
  if (is_amsgrad && (isnan(*v) || *v > *max_v)) *max_v = *v;
  return shrink * param - step_size * *m / (sqrt(is_amsgrad ? *max_v : *v) * v_correction + eps);
}

FORMULA Real rmsprop_update(Real param, Real g, Real* square_avg, Real* buffer, Real* grad_avg,
                            Real rate, Real alpha, Real rest, Real eps, Real momentum,
                            bool is_centered) {
  Real variance = *square_avg = alpha * *square_avg + rest * (g * g);
  if (is_centered) {
    *grad_avg = alpha * *grad_avg + rest * g;
    variance -= *grad_avg * *grad_avg;
  }
  Real direction = g / (sqrt(variance < 0 && is_centered ? 0 : variance) + eps);
  if (momentum != 0) direction = *buffer = momentum * *buffer + direction;
  return param - rate * direction;
}
