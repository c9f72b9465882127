import createCore from './threads-core.js';
import { serve } from './serve.js';

serve(self, createCore);
