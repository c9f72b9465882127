import createCore from './plain-core.js';
import { serve } from './serve.js';

serve(self, createCore);
